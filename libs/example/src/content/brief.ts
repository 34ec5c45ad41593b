export const brief = {
  title: 'Repairs without the phone calls',
  summary:
    'Roda Livre is a neighbourhood bicycle workshop with two mechanics. About twenty “is my bike ready?” calls take an hour and forty minutes of bench time a day, many of them about bikes that are late because the shop takes on more than fits. Extra work done without a clear yes costs about €200 a month in write-offs.\n\n' +
    'The shop needs to take only the work that fits in a day, let customers see their repair without ringing, and get a recorded answer before extra work starts. Whatever does this has to run for under €40 a month, with nobody to look after it.',
  audience:
    'Customers who bring a bike in now and then and have only their phone to hand, and the two mechanics, who will use it between jobs at the stand.',
  successMeasures: [
    'Calls asking about a repair fall from about 20 a day to 5, within three months',
    'Extra work written off falls from about €200 a month to nothing, within three months',
    'Running costs stay under €40 a month',
  ],
  outOfScope: [
    'Online payment and deposits',
    'Customer accounts, and anything to install',
    'Text messages other than a quote and “ready”',
  ],
};
